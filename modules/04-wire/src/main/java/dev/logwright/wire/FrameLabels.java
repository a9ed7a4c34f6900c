package dev.logwright.wire;

import dev.logwright.runtime.Chunk;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Shows a frame as a table with a row for each field: its offset, its bytes, its name and its value. It follows the
 * codec's own plan, so it shows what the codec would do. Offsets count from the end of the frame's size.
 */
public final class FrameLabels {
    private static final int SHOWN_BYTES = 10;

    private final ByteBuffer bytes;
    private final MessageReader in;
    private final boolean flexible;
    private final List<String> rows = new ArrayList<>();

    private FrameLabels(ByteBuffer frame, boolean flexible) {
        this.bytes = frame.slice();
        this.in = MessageReader.ofResponse(bytes);
        this.flexible = flexible;
    }

    /**
     * Labels a request, as a {@link FrameDecoder} hands it over.
     *
     * @throws ProtocolException if it is not a request of that API
     */
    public static List<String> ofRequest(Api<?, ?> api, ByteBuffer frame) {
        int version = RequestHeader.read(frame.duplicate()).apiVersion();
        var labels = new FrameLabels(frame, api.isFlexible(version));
        labels.label("header.apiKey", Scalar.INT16);
        labels.label("header.apiVersion", Scalar.INT16);
        labels.label("header.correlationId", Scalar.INT32);
        labels.label("header.clientId", new TextLayout(false, false));
        return labels.rest(labels.flexible, api.requests().plan(version));
    }

    /**
     * Labels a response, which does not say what version it is in.
     *
     * @throws ProtocolException if it is not a response of that API and version
     */
    public static List<String> ofResponse(Api<?, ?> api, int version, ByteBuffer frame) {
        var labels = new FrameLabels(frame, api.isFlexible(version));
        labels.label("header.correlationId", Scalar.INT32);
        return labels.rest(
                Headers.responseHasTags(api.key(), labels.flexible),
                api.responses().plan(version));
    }

    private List<String> rest(boolean headerHasTags, StructLayout body) {
        if (headerHasTags) {
            labelTags("header.");
        }
        labelFields("", body);
        return rows;
    }

    private void label(String name, Layout layout) {
        int start = bytes.position();
        if (layout instanceof StructLayout struct) {
            labelFields(name + ".", struct);
        } else if (layout instanceof ArrayLayout array) {
            int length = Primitives.readLength(bytes, array.compact());
            addRow(start, name, length == -1 ? "null" : "array of " + length);
            for (int i = 0; i < length; i++) {
                label(name + "[" + i + "]", array.element());
            }
        } else {
            addRow(start, name, describe(layout.read(in)));
        }
    }

    private void labelFields(String prefix, StructLayout struct) {
        for (StructLayout.Field field : struct.fields()) {
            label(prefix + field.name(), field.layout());
        }
        if (flexible) {
            labelTags(prefix);
        }
    }

    private void labelTags(String prefix) {
        int start = bytes.position();
        int count = TaggedFields.skip(bytes);
        addRow(start, prefix + "taggedFields", count == 0 ? "none" : count + " skipped");
    }

    private void addRow(int start, String name, String value) {
        int length = bytes.position() - start;
        var shown = new byte[length > SHOWN_BYTES ? SHOWN_BYTES - 1 : length];
        bytes.get(start, shown);
        String hex = HexFormat.ofDelimiter(" ").formatHex(shown) + (shown.length < length ? " .." : "");
        rows.add(String.format(Locale.ROOT, "%4d  %-29s  %s = %s", start, hex, name, value));
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof Chunk records) {
            return records.size() + " bytes";
        } else if (value instanceof ByteBuffer opaque) {
            return opaque.remaining() + " bytes";
        }
        return value instanceof String text ? '"' + text + '"' : String.valueOf(value);
    }
}
