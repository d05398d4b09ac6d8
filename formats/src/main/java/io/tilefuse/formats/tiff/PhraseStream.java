package io.tilefuse.formats.tiff;

import java.io.IOException;
import java.io.InputStream;

/** The output of a codec that gives a short run of bytes at a time. */
abstract class PhraseStream extends InputStream {
    private final byte[] phrase;
    private int position;
    private int length;

    PhraseStream(int mostPhraseBytes) {
        this.phrase = new byte[mostPhraseBytes];
    }

    /** Puts the next run at the start of the array and returns its length, which may be 0, or -1 at the end. */
    abstract int nextPhrase(byte[] into) throws IOException;

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int wanted) throws IOException {
        int done = 0;
        while (done < wanted && length >= 0) {
            if (position == length) {
                length = nextPhrase(phrase);
                position = 0;
            } else {
                int count = Math.min(wanted - done, length - position);
                System.arraycopy(phrase, position, into, offset + done, count);
                position += count;
                done += count;
            }
        }
        return done == 0 && wanted > 0 ? -1 : done;
    }
}
