/* The sections lie far apart, so that an address alone says which of them it is relative to. */
ENTRY(0)
SECTIONS {
  .text    0x1000000 : { *(.text .text.*) }
  .rodata  0x2000000 : { *(.rodata .rodata.* .data.rel.ro .data.rel.ro.*) got_start = ALIGN(8); *(.got .got.plt) }
  .data    0x3000000 : { *(.data .data.*) }
  .bss     0x4000000 : { *(.bss .bss.*) }
  .exports 0x5000000 : { KEEP(*(.exports)) }
  /DISCARD/ : { *(.eh_frame .eh_frame_hdr .gcc_except_table* .note.* .comment .debug_*) }
}
