package io.tilefuse.jit;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Objects;

/** A process of Node that runs WebAssembly with the console's own imports. */
final class NodeHost implements AutoCloseable {
    private final Process process;
    private final Writer questions;
    private final BufferedReader answers;

    NodeHost(String command) throws IOException {
        process = new ProcessBuilder(command, "../checks/console/kernel-host.js")
                .redirectErrorStream(true)
                .start();
        questions = process.outputWriter(US_ASCII);
        answers = process.inputReader(US_ASCII);
    }

    /** Changes the memory as the module does. */
    void run(byte[] module, ByteBuffer memory, int rows, int columns) {
        Base64.Encoder base64 = Base64.getEncoder();
        try {
            questions.write(rows + " " + columns + " " + base64.encodeToString(module) + " "
                    + base64.encodeToString(memory.array()) + "\n");
            questions.flush();
            String answer = Objects.requireNonNullElse(answers.readLine(), "");
            if (!answer.matches("[\\w+/=]+")) {
                throw new IOException(answer + String.join("\n", answers.lines().toList()));
            }
            memory.put(0, Base64.getDecoder().decode(answer));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        process.destroy();
    }
}
