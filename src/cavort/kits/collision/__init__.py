"""What the moving kits share: ground, boxes, sweeps and a spatial hash."""
