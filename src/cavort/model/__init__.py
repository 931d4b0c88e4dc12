"""The statechart, its terms and types, and the maths that is the same on every platform."""
