package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.Since;
import dev.logwright.wire.Until;
import dev.logwright.wire.VersionRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes members out of a group now, so that the rest need not wait for their sessions to run out. */
public final class LeaveGroup {
    public static final Api<Request, Response> API =
            Api.of(13, "LeaveGroup", new VersionRange(1, 3), 4, Request.class, Response.class);

    private LeaveGroup() {}

    /** Up to version 2 it names one member, and from version 3 a list of them. */
    public record Request(
            String groupId,
            @Until(2) String memberId,
            @Since(3) List<Member> members) {}

    /** A static member may be named by its instance id alone, with an empty member id. */
    public record Member(String memberId, @Nullable String groupInstanceId) {}

    public record Response(
            int throttleTimeMs, ErrorCode error, @Since(3) List<MemberResponse> members) {}

    public record MemberResponse(String memberId, @Nullable String groupInstanceId, ErrorCode error) {}
}
