package dev.logwright.wire;

import java.nio.ByteBuffer;

/**
 * The start of every frame.
 *
 * <pre>
 * request                                         response
 *   api key          int16                          correlation id   int32
 *   api version      int16                          tagged fields    see responseHasTags
 *   correlation id   int32
 *   client id        classic string or null
 *   tagged fields    in flexible versions
 * </pre>
 *
 * <p>Two oddities let strangers start a conversation. The client id is never compact, so a broker can read the header
 * of a version that it has never heard of. And the response to ApiVersions never has tagged fields in its header, so a
 * client can read it without knowing which version the broker answered in.
 *
 * <p>Every method works at the buffer's position, and moves it. Readers stop before the tagged fields, because only the
 * API can say whether there are any. They throw {@link ProtocolException} if the bytes are not a header.
 */
final class Headers {
    private Headers() {}

    /** Writes a whole request header; {@code flexible} says whether its version of its API is. */
    static void writeRequest(ByteBuffer out, RequestHeader header, boolean flexible) {
        out.putShort((short) header.apiKey());
        out.putShort((short) header.apiVersion());
        out.putInt(header.correlationId());
        Primitives.writeString(out, header.clientId(), false);
        if (flexible) {
            TaggedFields.writeNone(out);
        }
    }

    /** Reads a request header up to the end of its client id, whatever its key and version are. */
    static RequestHeader readRequest(ByteBuffer in) {
        Input.require(in, 8);
        short apiKey = in.getShort();
        short apiVersion = in.getShort();
        int correlationId = in.getInt();
        return new RequestHeader(apiKey, apiVersion, correlationId, Primitives.readString(in, false));
    }

    /** Whether a response's header ends with tagged fields. The key of ApiVersions is 18. */
    static boolean responseHasTags(int apiKey, boolean flexible) {
        int apiVersionsKey = 18;
        return flexible && apiKey != apiVersionsKey;
    }

    /** Writes the whole header of the response to {@code request}. */
    static void writeResponse(ByteBuffer out, RequestHeader request, boolean flexible) {
        out.putInt(request.correlationId());
        if (responseHasTags(request.apiKey(), flexible)) {
            TaggedFields.writeNone(out);
        }
    }

    /** Reads a response's correlation id. */
    static int readResponse(ByteBuffer in) {
        return Input.require(in, 4).getInt();
    }
}
