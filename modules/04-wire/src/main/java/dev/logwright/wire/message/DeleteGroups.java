package dev.logwright.wire.message;

import dev.logwright.wire.Api;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.VersionRange;
import java.util.List;

/** Deletes groups that have no members, and their offsets with them. */
public final class DeleteGroups {
    public static final Api<Request, Response> API =
            Api.of(42, "DeleteGroups", new VersionRange(0, 0), 2, Request.class, Response.class);

    private DeleteGroups() {}

    public record Request(List<String> groups) {}

    public record Response(int throttleTimeMs, List<Result> results) {}

    public record Result(String groupId, ErrorCode error) {}
}
