package io.tilefuse.remote;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.FileErrors;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads AWS's {@code config} and {@code credentials}. No error quotes a line, which may hold a key. */
final class AwsFile {
    private static final Pattern SECTION = Pattern.compile("\\[([^]]*)]\\s*(?:[#;].*)?");
    private static final Pattern SETTING = Pattern.compile("([\\w.-]+)\\s*[=:]\\s*(.*?)(?:\\s[#;].*)?");

    private AwsFile() {}

    /** The settings by section. One that is indented under {@code s3 =} is called {@code s3.name}. */
    static Map<String, Map<String, String>> read(Path file) {
        Map<String, Map<String, String>> sections = new HashMap<>();
        Map<String, String> section = new HashMap<>();
        String parent = "";
        int parentIndent = 0;
        int number = 0;
        for (String whole : text(file).lines().toList()) {
            number++;
            String line = whole.strip();
            Matcher heading = SECTION.matcher(line);
            Matcher setting = SETTING.matcher(line);
            if (heading.matches()) {
                String name = heading.group(1).strip().replaceAll("\\s+", " ").replace("\"", "");
                section = sections.computeIfAbsent(name, first -> new HashMap<>());
                parent = "";
            } else if (setting.matches()) {
                String name = setting.group(1).toLowerCase(Locale.ROOT);
                int indent = whole.indexOf(line);
                if (!parent.isEmpty() && indent > parentIndent) {
                    name = parent + "." + name;
                } else {
                    parent = setting.group(2).isEmpty() ? name : "";
                    parentIndent = indent;
                }
                section.put(name, setting.group(2).strip());
            } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
                throw ErrorCode.CONVERSION_FAILED.error(
                        "line %d of %s is neither [a profile] nor name = value", number, file);
            }
        }
        return sections;
    }

    /** Windows saves text with a mark before it, and its PowerShell as UTF-16. */
    private static String text(Path file) {
        try {
            byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
            boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe;
            return new String(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                    .replace("\ufeff", "")
                    .replace('\u00a0', ' ');
        } catch (IOException e) {
            throw ErrorCode.CONVERSION_FAILED.error("cannot read %s: %s", file, FileErrors.reason(e));
        }
    }
}
