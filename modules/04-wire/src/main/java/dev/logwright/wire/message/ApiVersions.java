package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Asks a broker which versions of which APIs it speaks. It is the first request on a connection. */
public final class ApiVersions {
    public static final Api<Request, Response> API =
            Api.of(18, "ApiVersions", new VersionRange(0, 2), 3, Request.class, Response.class);

    private ApiVersions() {}

    public record Request() {}

    public record Response(
            ErrorCode error, List<Offer> offers, @Since(1) int throttleTimeMs) {}

    /** The versions on offer for one API, both ends included. */
    public record Offer(short apiKey, short minVersion, short maxVersion) {}
}
