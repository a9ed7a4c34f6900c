package dev.logwright.lab.cluster;

import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A running lab at one moment. Scripts read these names in {@code lab status --json}.
 *
 * @param bootstrap every broker's address, separated by commas, whether or not it runs
 * @param zookeeper ZooKeeper's address; a lab of one broker has none
 * @param dashboard the dashboard's URL, if one is served
 * @param controller the id of the broker in charge of topics, if one runs
 * @param pids every process of the lab, the supervisor first
 */
public record LabStatus(
        String bootstrap,
        @Nullable String zookeeper,
        @Nullable String dashboard,
        @Nullable Integer controller,
        List<Long> pids,
        List<Broker> brokers) {

    /** One broker, which has a process id only while it has a process. */
    public record Broker(int id, int port, @Nullable Long pid, State state) {}

    /** What a broker is doing, or how it last ended. */
    public enum State {
        STARTING,
        RUNNING,
        STOPPED,
        KILLED,
        /** It ended without the lab asking it to. */
        CRASHED;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public String toJson() throws IOException {
        return Json.write(this);
    }
}
