"""Feature maps and boundaries, and each way to come by one."""
