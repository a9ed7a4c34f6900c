package dev.logwright.cli.dumplog;

import dev.logwright.cli.CommandFailure;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a name such as {@code 00000000000000000300.index} says.
 *
 * @param stage an ending such as {@code .7.deleted}, which files have on their way into or out of a log; or nothing
 */
record SegmentFileName(Path path, String stem, Kind kind, String stage) {
    enum Kind {
        LOG,
        INDEX,
        TIMEINDEX
    }

    private static final Pattern NAME = Pattern.compile("(.*)\\.(log|index|timeindex)((?:\\.\\w+)*)");

    static SegmentFileName of(Path path) {
        Matcher name = NAME.matcher(String.valueOf(path.getFileName()));
        if (!name.matches()) {
            throw new CommandFailure(path + " is not a .log, .index or .timeindex file.");
        }
        Kind kind = Kind.valueOf(name.group(2).toUpperCase(Locale.ROOT));
        var parsed = new SegmentFileName(path, name.group(1), kind, name.group(3));
        if (kind != Kind.LOG && parsed.baseOffset().isEmpty()) {
            throw new CommandFailure(path + " must be named after its segment's first offset, as in "
                    + "00000000000000000300.index, because its entries count from there.");
        }
        return parsed;
    }

    /** Is empty for a copy that someone has renamed. */
    OptionalLong baseOffset() {
        try {
            return stem.matches("\\d+") ? OptionalLong.of(Long.parseLong(stem)) : OptionalLong.empty();
        } catch (NumberFormatException tooLarge) {
            return OptionalLong.empty();
        }
    }

    /** Returns where the same segment's batches are. */
    Path logFile() {
        return path.resolveSibling(stem + ".log" + stage);
    }
}
