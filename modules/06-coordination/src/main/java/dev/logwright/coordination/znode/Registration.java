package dev.logwright.coordination.znode;

import dev.logwright.runtime.Address;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A broker's word that it is running.
 *
 * @param directoryId new if the broker has been given an empty data directory
 * @param incarnation new for each start of the process, but not for a new session
 * @param resumes the incarnation before, if that one shut down cleanly and all its logs are still there
 */
public record Registration(
        Address address,
        @Nullable String rack,
        UUID directoryId,
        UUID incarnation,
        @Nullable UUID resumes) {
    /** Whether the broker still has every record that it had when it was last admitted. */
    public boolean continues(Admission last) {
        return last.incarnation().equals(incarnation) || last.incarnation().equals(resumes);
    }
}
