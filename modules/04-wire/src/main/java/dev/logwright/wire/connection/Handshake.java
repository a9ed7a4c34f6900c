package dev.logwright.wire.connection;

import dev.logwright.runtime.Chunk;
import dev.logwright.wire.Api;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.message.ApiVersions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A broker's half of the first exchange on a connection. */
public final class Handshake {
    private Handshake() {}

    /**
     * Returns the frame that answers an ApiVersions request of any version, even one from the future. The request's body
     * is not needed, and the connection stays open either way.
     *
     * @param served the APIs that the broker has handlers for; ApiVersions itself need not be among them
     */
    public static List<Chunk> reply(RequestHeader request, Collection<? extends Api<?, ?>> served) {
        var apis = new ArrayList<Api<?, ?>>(served);
        if (!apis.contains(ApiVersions.API)) {
            apis.add(ApiVersions.API);
        }
        int version = Negotiation.answerVersion(request.apiVersion());
        var header = new RequestHeader(request.apiKey(), version, request.correlationId(), request.clientId());
        return ApiVersions.API.responseFrame(header, Negotiation.answer(request.apiVersion(), apis));
    }
}
