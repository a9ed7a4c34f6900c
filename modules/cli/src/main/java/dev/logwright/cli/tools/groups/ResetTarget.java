package dev.logwright.cli.tools.groups;

import static java.util.Objects.requireNonNull;

import dev.logwright.cli.CommandFailure;
import dev.logwright.clients.Admin;
import dev.logwright.pubsub.TopicPartition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags that say where a reset goes. Exactly one is given. */
final class ResetTarget {
    @Option(names = "--to-earliest", description = "Reset to the first record that is still kept.")
    private boolean earliest;

    @Option(names = "--to-latest", description = "Reset to the end.")
    private boolean latest;

    @Option(names = "--to-current", description = "Keep the committed offset, or use the end if there is none.")
    private boolean current;

    @Option(names = "--to-offset", paramLabel = "N", description = "Reset to this offset.")
    private @Nullable Long offset;

    @Option(names = "--shift-by", paramLabel = "N", description = "Move forward, or back if N is negative.")
    private @Nullable Long shift;

    @Option(
            names = "--to-datetime",
            paramLabel = "TIME",
            converter = TimeConverter.class,
            description = "Reset to a time such as 2030-01-31T09:00:00.000, in UTC unless it ends in an offset.")
    private @Nullable Instant time;

    @Option(
            names = "--by-duration",
            paramLabel = "DURATION",
            converter = AgoConverter.class,
            description = "Reset to this long ago, such as PT15M or P2D.")
    private @Nullable Instant ago;

    /** The offsets may lie outside the logs. */
    Map<TopicPartition, Long> offsets(
            Admin admin, Collection<TopicPartition> partitions, Map<TopicPartition, Long> committed) {
        if (earliest) {
            return admin.beginningOffsets(partitions);
        }
        if (latest) {
            return admin.endOffsets(partitions);
        }
        var offsets = new TreeMap<TopicPartition, Long>();
        if (offset != null || shift != null) {
            partitions.forEach(each -> offsets.put(each, offset != null ? offset : shifted(each, committed.get(each))));
            return offsets;
        }
        // The ends come first, so that a record that arrives meanwhile is not skipped.
        offsets.putAll(admin.endOffsets(partitions));
        Map<TopicPartition, Long> found =
                current ? committed : admin.offsetsForTime(partitions, requireNonNull(time != null ? time : ago));
        offsets.replaceAll(found::getOrDefault);
        return offsets;
    }

    private long shifted(TopicPartition partition, @Nullable Long committed) {
        if (committed == null) {
            throw new CommandFailure("The group has no offset in " + partition + ", so there is none to shift.");
        }
        return committed + Math.min(requireNonNull(shift), Long.MAX_VALUE - committed);
    }

    static final class TimeConverter implements ITypeConverter<Instant> {
        private static final DateTimeFormatter FORMAT = new DateTimeFormatterBuilder()
                .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                .appendPattern("[XXX][XX][X]")
                .toFormatter(Locale.ROOT)
                .withResolverStyle(ResolverStyle.STRICT)
                .withZone(ZoneOffset.UTC);

        @Override
        public Instant convert(String text) {
            try {
                return Instant.ofEpochMilli(FORMAT.parse(text, Instant::from).toEpochMilli());
            } catch (DateTimeException | ArithmeticException e) {
                throw new TypeConversionException("'" + text + "' is not a time such as 2030-01-31T09:00:00.000");
            }
        }
    }

    static final class AgoConverter implements ITypeConverter<Instant> {
        @Override
        public Instant convert(String text) {
            try {
                return Instant.ofEpochMilli(
                        Instant.now().minus(Duration.parse(text)).toEpochMilli());
            } catch (DateTimeException | ArithmeticException e) {
                throw new TypeConversionException("'" + text + "' is not a duration such as PT15M or P2D");
            }
        }
    }
}
