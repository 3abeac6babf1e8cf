"""The experiments of Gillooly et al. (2019), each of which writes a table and a figure."""
