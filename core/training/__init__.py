"""Preparing data for, training and evaluating generators."""
