"""Scripts that build, measure and picture the project. Private."""
