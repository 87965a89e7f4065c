"""Accuracy, time and memory of the reader and its peers on folders of labelled photos."""
