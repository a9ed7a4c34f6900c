package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Asks a broker which groups it coordinates. To list a cluster's groups, ask every broker. */
public final class ListGroups {
    public static final Api<Request, Response> API =
            Api.of(16, "ListGroups", new VersionRange(0, 4), 3, Request.class, Response.class);

    private ListGroups() {}

    /** The states to list, named as in {@link DescribeGroups.Group}. None means all. */
    public record Request(@Since(4) List<String> statesFilter) {}

    public record Response(@Since(1) int throttleTimeMs, ErrorCode error, List<Group> groups) {}

    public record Group(
            String groupId, String protocolType, @Since(4) String state) {}
}
