"""Inpainting of plate boundaries: window, rasterize, generate, vectorize."""
