package dev.logwright.wire.message;

import dev.logwright.wire.Abridged;
import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes some settings of some resources, and leaves the others as they are. */
public final class IncrementalAlterConfigs {
    public static final Api<Request, Response> API =
            Api.of(44, "IncrementalAlterConfigs", new VersionRange(0, 0), 1, Request.class, Response.class);

    /** The operation that gives a setting a value. */
    public static final byte SET = 0;

    /** The operation that returns a setting to its default. */
    public static final byte DELETE = 1;

    /** The operation that adds items to a setting that is a list. */
    public static final byte APPEND = 2;

    /** The operation that takes items from a setting that is a list. */
    public static final byte SUBTRACT = 3;

    private IncrementalAlterConfigs() {}

    public record Request(List<ResourceRequest> resources, boolean validateOnly) {}

    /** The types are those of {@link DescribeConfigs}. */
    public record ResourceRequest(byte type, String name, List<Config> configs) {}

    public record Config(
            String name, byte operation, @Nullable String value) {}

    public record Response(int throttleTimeMs, List<ResourceResponse> resources) {}

    public record ResourceResponse(
            ErrorCode error, @Abridged @Nullable String errorMessage, byte type, String name) {}
}
