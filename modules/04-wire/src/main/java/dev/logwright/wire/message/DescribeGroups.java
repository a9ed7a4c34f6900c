package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.Default;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.VersionRange;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a coordinator for the state and the members of some of its groups. */
public final class DescribeGroups {
    public static final Api<Request, Response> API =
            Api.of(15, "DescribeGroups", new VersionRange(0, 4), 5, Request.class, Response.class);

    private DescribeGroups() {}

    public record Request(List<String> groups, @Since(3) boolean includeAuthorizedOperations) {}

    public record Response(@Since(1) int throttleTimeMs, List<Group> groups) {}

    /**
     * One group.
     *
     * @param state Empty, PreparingRebalance, CompletingRebalance or Stable; or Dead, with no error, if it is unknown
     * @param protocolName for consumers, the assignor. It is empty unless the group is stable
     */
    public record Group(
            ErrorCode error,
            String groupId,
            String state,
            String protocolType,
            String protocolName,
            List<Member> members,

            @Since(3) @Default("" + Metadata.OPERATIONS_OMITTED)
            int authorizedOperations) {}

    /** The metadata and the assignment have no bytes unless the group is stable. */
    public record Member(
            String memberId,
            @Since(4) @Nullable String groupInstanceId,
            String clientId,
            String clientHost,
            ByteBuffer metadata,
            ByteBuffer assignment) {}
}
