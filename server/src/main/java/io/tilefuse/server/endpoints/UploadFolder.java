package io.tilefuse.server.endpoints;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Upload;
import io.tilefuse.model.Folders;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Refusal;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipException;

/** A temporary folder with a request's files under the names that their sender gave them, which patterns read. */
final class UploadFolder implements AutoCloseable {
    private final Path root;

    UploadFolder() {
        try {
            root = Files.createTempDirectory("tilefuse-import-")
                    .toAbsolutePath()
                    .normalize();
        } catch (IOException e) {
            throw cannotStore(e);
        }
    }

    void fill(Form form, long mostBytes) {
        long room = mostBytes;
        try {
            for (int n = 0; n < form.uploads().size(); n++) {
                try (InputStream content = open(form.uploads().get(n))) {
                    if (form.isOn(Protocol.ZIPPED)) {
                        room -= Folders.unzip(content, root, room);
                    } else {
                        Path file = resolve(form.fileNames().get(n));
                        Files.createDirectories(file.getParent());
                        Files.copy(content, file);
                    }
                }
            }
        } catch (FileAlreadyExistsException e) {
            throw Refusal.badRequest("two files are named " + asSent(String.valueOf(e.getFile())));
        } catch (ZipException | EOFException e) {
            throw Refusal.badRequest("the zip file is damaged: " + e.getMessage());
        } catch (IOException e) {
            throw cannotStore(e);
        }
    }

    private static InputStream open(Upload upload) throws IOException {
        if (upload.content() instanceof Upload.InFile stored) {
            return Files.newInputStream(stored.file());
        }
        ByteBuffer buffer = ((Upload.InMemory) upload.content()).bytes().duplicate();
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return new ByteArrayInputStream(bytes);
    }

    /** What to import if the request does not say: each file, or the folder that was zipped or sent part by part. */
    List<Path> named(Form form) {
        boolean loose = !form.isOn(Protocol.ZIPPED) && form.fileNames().stream().noneMatch(name -> name.contains("/"));
        return loose ? form.fileNames().stream().map(this::resolve).toList() : List.of(root);
    }

    /** These files alone, by the paths that their sender has for them, and the URLs that the sender may read. STAC items name both. */
    FileAccess access(FileAccess ofSender) {
        FileAccess inside = FileAccess.within(root);
        return new FileAccess() {
            @Override
            public Path resolve(String name) throws IOException {
                return inside.resolve(
                        (Path.of(name).startsWith(root) ? Path.of(name) : UploadFolder.this.resolve(name)).toString());
            }

            @Override
            public boolean allows(Path file) {
                return inside.allows(file);
            }

            @Override
            public boolean allows(URI url) {
                return ofSender.allows(url);
            }

            @Override
            public String asNamed(String path) {
                return path.replace(root.toString().replace(File.separatorChar, '/') + "/", "");
            }
        };
    }

    Path resolve(String name) {
        return Folders.inside(root, name);
    }

    /** A message, with each file called what its sender calls it. */
    String asSent(String message) {
        return message.replace(root + File.separator, "").replace(root.toString(), "that was sent");
    }

    private static UncheckedIOException cannotStore(IOException e) {
        return new UncheckedIOException("cannot store an upload in the temporary folder: " + e.getMessage(), e);
    }

    @Override
    public void close() {
        Folders.delete(root);
    }
}
