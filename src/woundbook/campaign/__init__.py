"""A campaign: its file, its journal and its seats. Both front ends call nothing deeper."""
