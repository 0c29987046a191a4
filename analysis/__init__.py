"""The science: arrays and tables in, frozen typed results out."""
