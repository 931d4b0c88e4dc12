"""`cavort pack`. `packer` makes a pack; `cavort.session.packed` is what runs inside one."""
