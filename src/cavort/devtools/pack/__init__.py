"""`cavort pack`. `packer` makes a pack; `entry_point` and `crash_report` are what runs inside one."""
