package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces all the settings of some resources: one that is left out goes back to its default. */
public final class AlterConfigs {
    public static final Api<Request, Response> API =
            Api.of(33, "AlterConfigs", new VersionRange(0, 0), 2, Request.class, Response.class);

    private AlterConfigs() {}

    public record Request(List<ResourceRequest> resources, boolean validateOnly) {}

    /** The types are those of {@link DescribeConfigs}. */
    public record ResourceRequest(byte type, String name, List<Config> configs) {}

    public record Config(String name, @Nullable String value) {}

    public record Response(int throttleTimeMs, List<ResourceResponse> resources) {}

    public record ResourceResponse(
            ErrorCode error, @Abridged @Nullable String errorMessage, byte type, String name) {}
}
