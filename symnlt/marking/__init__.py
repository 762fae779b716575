"""How a student's answer stands to the right one."""
