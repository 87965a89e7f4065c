"""The scene renderer and the training of both networks. Private, and the only user of torch."""
