"""Where rules, data, the engine and selection meet. Importing this package imports nothing."""
