package gone // want `VXS0905: the generated code is stale: it declares Sell, which is gone`
