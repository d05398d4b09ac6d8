package io.tilefuse.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;

/** A folder with a small table for each day of 2004, whose first cell tells the files apart. */
record RainDays(Path folder) {
    static final String PATTERN = "rain_{time}.csv";

    Path file(int day) {
        return folder.resolve("rain_" + LocalDate.ofYearDay(2004, day) + ".csv");
    }

    void write(int day, int firstCell) throws IOException {
        Files.createDirectories(folder);
        Files.writeString(file(day), firstCell + ",20,30\n40,50,60\n");
    }

    /** Each day's first cell is its number. */
    void writeEach(int... days) throws IOException {
        for (int day : days) {
            write(day, day);
        }
    }

    /** What stands for them in a {@code from} clause. */
    String source() {
        return "files(\"" + folder + "\", pattern(\"" + PATTERN + "\"))";
    }
}
