package dev.logwright.clients.mirror;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where to resume one partition. As text it is {@code resume=18}, or {@code resume=18 last=17 timestamp=1700000000000
 * copy=42} once a record has been copied.
 */
record Checkpoint(long resumeAt, @Nullable Witness witness) {
    private static final Pattern TEXT =
            Pattern.compile("resume=(\\d{1,18})(?: last=(\\d{1,18}) timestamp=(-?\\d{1,19}) copy=(\\d{1,18}))?");

    /**
     * A record that has been copied. A topic that is deleted and made again uses the same offsets for other records, and
     * looking for this one shows whether either cluster's log is still the one that the checkpoint speaks of.
     */
    record Witness(long sourceOffset, long timestamp, long targetOffset) {}

    static Optional<Checkpoint> parse(String text) {
        Matcher fields = TEXT.matcher(text);
        if (!fields.matches()) {
            return Optional.empty();
        }
        try {
            Witness witness = fields.group(2) == null
                    ? null
                    : new Witness(number(fields, 2), number(fields, 3), number(fields, 4));
            return Optional.of(new Checkpoint(number(fields, 1), witness));
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    String text() {
        return witness == null
                ? "resume=" + resumeAt
                : String.format(
                        Locale.ROOT,
                        "resume=%d last=%d timestamp=%d copy=%d",
                        resumeAt,
                        witness.sourceOffset(),
                        witness.timestamp(),
                        witness.targetOffset());
    }

    private static long number(Matcher fields, int group) {
        return Long.parseLong(fields.group(group));
    }
}
