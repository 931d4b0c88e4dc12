"""`cavort pack`. `packer` makes a pack; `program` and `reporting` are what runs inside one."""
