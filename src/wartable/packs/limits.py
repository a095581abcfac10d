"""How large a user's pack may be. docs/packs.md states these."""

MIB = 2**20
MAX_UPLOAD_BYTES = 8 * MIB  # a zip file, a workbook, or all the files of one upload
MAX_UNPACKED_BYTES = 32 * MIB  # of a zip file or a workbook
MAX_PACK_BYTES = 4 * MIB  # all of a pack's files, as text
MAX_PICTURE_BYTES = 1 * MIB
MAX_PICTURE_SIDE = 4096  # pixels
MAX_FILES = 200  # in a pack, or sheets in a workbook
MAX_ENTRIES = 2000  # in a folder or a zip file, with those that are no part of the pack
MAX_CELLS = 200_000  # in a workbook
