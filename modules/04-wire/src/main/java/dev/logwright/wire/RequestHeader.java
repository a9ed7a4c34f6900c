package dev.logwright.wire;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What a request says about itself.
 *
 * @param correlationId a number of the client's choice, which the response repeats
 * @param clientId a name for the client, for the broker's log
 */
public record RequestHeader(
        int apiKey,
        int apiVersion,
        int correlationId,
        @Nullable String clientId) {
    /**
     * Reads as much of a request as is the same in every API and version. {@link Api#readRequest} reads on from there.
     *
     * @throws ProtocolException if the frame does not start with a header
     */
    public static RequestHeader read(ByteBuffer frame) {
        try {
            return Headers.readRequest(frame);
        } catch (ProtocolException e) {
            throw e.within("request header");
        }
    }
}
