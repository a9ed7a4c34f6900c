package dev.logwright.cli.tools.consume;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.tools.Switches;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.Header;
import dev.logwright.clients.TimestampType;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lays a record out as Kafka's default formatter does. Keys, values and headers' values are bytes, and stay so. */
final class RecordFormat {
    private final List<Function<ConsumerRecord<byte[], byte[]>, byte[]>> fields = new ArrayList<>();
    private final byte[] fieldSeparator;
    private final byte[] lineSeparator;
    private final byte[] headersSeparator;
    private final byte[] nullLiteral;

    RecordFormat(Switches switches) {
        fieldSeparator = utf8(switches.text("key.separator").orElse("\t"));
        lineSeparator = utf8(switches.text("line.separator").orElse("\n"));
        headersSeparator = utf8(switches.text("headers.separator").orElse(","));
        nullLiteral = utf8(switches.text("null.literal").orElse("null"));
        Decoding headers = Decoding.named(switches, "headers.deserializer");
        Decoding key = Decoding.named(switches, "key.deserializer");
        Decoding value = Decoding.named(switches, "value.deserializer");

        addIf(switches.isOn("print.timestamp", false), record -> utf8(timestamp(record)));
        addIf(switches.isOn("print.partition", false), record -> utf8("Partition:" + record.partition()));
        addIf(switches.isOn("print.offset", false), record -> utf8("Offset:" + record.offset()));
        addIf(switches.isOn("print.epoch", false), record -> utf8("Epoch:" + epoch(record)));
        addIf(switches.isOn("print.headers", false), record -> headers(record, headers));
        addIf(switches.isOn("print.key", false), record -> show(record.key(), key));
        addIf(switches.isOn("print.value", true), record -> show(record.value(), value));
        switches.refuseOthers("The consumer's own settings go in --command-property.");
    }

    /** Throws a {@link CommandFailure} if a deserializer cannot read its part. */
    byte[] format(ConsumerRecord<byte[], byte[]> record) {
        var line = new ByteArrayOutputStream();
        for (int i = 0; i < fields.size(); i++) {
            line.writeBytes(fields.get(i).apply(record));
            line.writeBytes(i == fields.size() - 1 ? lineSeparator : fieldSeparator);
        }
        return line.toByteArray();
    }

    private void addIf(boolean wanted, Function<ConsumerRecord<byte[], byte[]>, byte[]> field) {
        if (wanted) {
            fields.add(field);
        }
    }

    private byte[] headers(ConsumerRecord<?, ?> record, Decoding decoding) {
        var all = new ByteArrayOutputStream();
        for (Header header : record.headers()) {
            if (all.size() > 0) {
                all.writeBytes(headersSeparator);
            }
            all.writeBytes(utf8(header.key() + ":"));
            all.writeBytes(show(header.value(), decoding));
        }
        return all.size() > 0 ? all.toByteArray() : utf8("NO_HEADERS");
    }

    private byte[] show(byte @Nullable [] bytes, Decoding decoding) {
        return bytes == null ? nullLiteral : decoding.apply(bytes);
    }

    private static String timestamp(ConsumerRecord<?, ?> record) {
        return (record.timestampType() == TimestampType.LOG_APPEND_TIME ? "LogAppendTime:" : "CreateTime:")
                + record.timestamp();
    }

    private static String epoch(ConsumerRecord<?, ?> record) {
        return record.leaderEpoch().map(String::valueOf).orElse("NOT_PRESENT");
    }

    private static byte[] utf8(String text) {
        return text.getBytes(UTF_8);
    }
}
