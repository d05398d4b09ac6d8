package io.tilefuse.formats.hdf5;

/** The messages of an object header that matter here. */
enum MessageType {
    DATASPACE(0x01),
    LINK_INFO(0x02),
    DATATYPE(0x03),
    OLD_FILL_VALUE(0x04),
    FILL_VALUE(0x05),
    LINK(0x06),
    EXTERNAL_FILES(0x07),
    LAYOUT(0x08),
    GROUP_INFO(0x0a),
    FILTERS(0x0b),
    ATTRIBUTE(0x0c),
    CONTINUATION(0x10),
    SYMBOL_TABLE(0x11),
    ATTRIBUTE_INFO(0x15);

    final int code;

    MessageType(int code) {
        this.code = code;
    }
}
