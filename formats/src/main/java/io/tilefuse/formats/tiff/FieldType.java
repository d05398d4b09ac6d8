package io.tilefuse.formats.tiff;

/** The types of a field's values. */
enum FieldType {
    BYTE(1, 1),
    ASCII(2, 1),
    SHORT(3, 2),
    LONG(4, 4),
    UNDEFINED(7, 1),
    DOUBLE(12, 8),
    LONG8(16, 8);

    final int code;
    final int bytes;

    FieldType(int code, int bytes) {
        this.code = code;
        this.bytes = bytes;
    }
}
