package dev.logwright.cli.tools.produce;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Switches;
import dev.logwright.clients.Header;
import dev.logwright.clients.ProducerRecord;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits a line into a record: {@code h1:v1,h2:v2 TAB key TAB value}, where the headers and the key are there only if
 * they are asked for.
 *
 * <p>Its strings are not text. Each char is one byte, by way of ISO 8859-1, so any bytes come through unchanged.
 */
final class LineParser {
    private final String topic;
    private final boolean parseKey;
    private final boolean parseHeaders;
    private final boolean ignoreError;
    private final String keySeparator;
    private final String headersDelimiter;
    private final Pattern headersSeparator;
    private final String headerKeySeparator;
    private final @Nullable String nullMarker;

    LineParser(String topic, Switches switches) {
        this.topic = topic;
        parseKey = switches.isOn("parse.key", false);
        parseHeaders = switches.isOn("parse.headers", false);
        ignoreError = switches.isOn("ignore.error", false);
        keySeparator = separator(switches, "key.separator", "\t");
        headersDelimiter = separator(switches, "headers.delimiter", "\t");
        String betweenHeaders = separator(switches, "headers.separator", ",");
        headersSeparator = Pattern.compile(betweenHeaders, Pattern.LITERAL);
        headerKeySeparator = separator(switches, "headers.key.separator", ":");
        nullMarker = switches.text("null.marker").map(LineParser::bytesOf).orElse(null);
        switches.refuseOthers("The producer's own settings go in --command-property.");
        if (parseHeaders
                && Stream.of(headersDelimiter, betweenHeaders, headerKeySeparator)
                                .distinct()
                                .count()
                        < 3) {
            throw switches.refuse("headers.delimiter, headers.separator and headers.key.separator must all differ.");
        }
    }

    ProducerRecord<byte[], byte[]> parse(byte[] line) {
        String rest = new String(line, ISO_8859_1);
        List<Header> headers = List.of();
        int end = parseHeaders ? find(rest, headersDelimiter, "headers.delimiter") : -1;
        if (end >= 0) {
            headers = headers(rest.substring(0, end));
            rest = rest.substring(end + headersDelimiter.length());
        }
        byte[] key = null;
        end = parseKey ? find(rest, keySeparator, "key.separator") : -1;
        if (end >= 0) {
            key = field(rest.substring(0, end));
            rest = rest.substring(end + keySeparator.length());
        }
        return new ProducerRecord<>(topic, null, null, key, field(rest), headers);
    }

    private List<Header> headers(String all) {
        return all.equals(nullMarker)
                ? List.of()
                : headersSeparator.splitAsStream(all).map(this::header).toList();
    }

    private Header header(String pair) {
        int end = find(pair, headerKeySeparator, "headers.key.separator");
        if (end < 0) {
            return new Header(textOf(pair), null);
        }
        String name = pair.substring(0, end);
        if (name.equals(nullMarker)) {
            throw new CommandFailure("a header's name cannot be the null.marker.");
        }
        return new Header(textOf(name), field(pair.substring(end + headerKeySeparator.length())));
    }

    /** Returns -1 if the separator is missing and that is to be ignored. */
    private int find(String bytes, String separator, String property) {
        int index = bytes.indexOf(separator);
        if (index < 0 && !ignoreError) {
            String shown = separator.equals("\t") ? "a tab" : "'" + textOf(separator) + "'";
            throw new CommandFailure("it has no " + property + ", which is " + shown + ".");
        }
        return index;
    }

    private byte @Nullable [] field(String bytes) {
        return bytes.equals(nullMarker) ? null : bytes.getBytes(ISO_8859_1);
    }

    private static String separator(Switches switches, String name, String fallback) {
        String text = switches.text(name).orElse(fallback);
        if (text.isEmpty()) {
            throw switches.refuse(name + " cannot be empty.");
        }
        return bytesOf(text);
    }

    private static String bytesOf(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    private static String textOf(String bytes) {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
