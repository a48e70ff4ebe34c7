# The front end for sources written for NVBench.
