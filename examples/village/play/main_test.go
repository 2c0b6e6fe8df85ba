package main

func Example() {
	main()
	// Output:
	// EarlyUpdate
	//   life.Dawn
	// FixedUpdate
	//   life.Grow
	// Update
	//   life.Harvest
	//   life.Bake
	//   life.Eat
	// LateUpdate
	//   life.Migrate
	// Render
	//   life.Crier
	//
	// day 1: rain 0, grain 1, bread  4, hungry 0, villagers 8
	// day 2: rain 0, grain 0, bread  0, hungry 1, villagers 7
	// day 3: rain 0, grain 0, bread  0, hungry 7, villagers 3
	// day 4: rain 0, grain 0, bread  0, hungry 3, villagers 1
}
