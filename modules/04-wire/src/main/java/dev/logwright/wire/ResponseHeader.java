package dev.logwright.wire;

import java.nio.ByteBuffer;

/** What a response says about itself: only which request it answers. Its API and version are that request's. */
public record ResponseHeader(int correlationId) {
    /**
     * Reads as much of a response as is the same in every API and version. {@link Api#readResponse} reads on from there.
     *
     * @throws ProtocolException if the frame does not start with a header
     */
    public static ResponseHeader read(ByteBuffer frame) {
        try {
            return new ResponseHeader(Headers.readResponse(frame));
        } catch (ProtocolException e) {
            throw e.within("response header");
        }
    }
}
