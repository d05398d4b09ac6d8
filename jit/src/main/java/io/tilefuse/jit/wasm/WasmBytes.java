package io.tilefuse.jit.wasm;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** A piece of WebAssembly's binary format, whose numbers are in LEB128. */
final class WasmBytes {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    WasmBytes raw(int... values) {
        for (int value : values) {
            bytes.write(value);
        }
        return this;
    }

    WasmBytes unsigned(int number) {
        return number < 0x80 ? raw(number) : raw(number | 0x80).unsigned(number >>> 7);
    }

    WasmBytes signed(long number) {
        int low = (int) number & 0x7f;
        return number >= -0x40 && number < 0x40 ? raw(low) : raw(low | 0x80).signed(number >> 7);
    }

    WasmBytes name(String name) {
        byte[] letters = name.getBytes(StandardCharsets.UTF_8);
        unsigned(letters.length).bytes.writeBytes(letters);
        return this;
    }

    WasmBytes add(WasmBytes part) {
        bytes.writeBytes(part.toArray());
        return this;
    }

    /** Adds a part after its length in bytes. */
    WasmBytes sized(WasmBytes part) {
        return unsigned(part.bytes.size()).add(part);
    }

    /** Adds parts after their number. */
    WasmBytes list(List<WasmBytes> parts) {
        unsigned(parts.size());
        parts.forEach(this::add);
        return this;
    }

    byte[] toArray() {
        return bytes.toByteArray();
    }
}
