"""The parts of the speed benchmark. Each module has a `run(folder)`."""
