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
	// day 1: rain 3, grain 2, bread  4, hungry 0, villagers 8
	// day 2: rain 2, grain 2, bread  8, hungry 0, villagers 9
	// day 3: rain 1, grain 0, bread 11, hungry 0, villagers 10
	// day 4: rain 0, grain 0, bread  1, hungry 0, villagers 10
	// day 5: rain 0, grain 0, bread  0, hungry 9, villagers 5
	// day 6: rain 0, grain 0, bread  0, hungry 5, villagers 2
	// day 7: rain 2, grain 0, bread 10, hungry 0, villagers 3
}
