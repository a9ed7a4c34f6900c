package dev.logwright.simulator.run;

import dev.logwright.simulator.trace.Violation;
import java.util.List;

/**
 * How a run went.
 *
 * @param violations the first of each invariant, earliest first
 * @param millis simulated time
 * @param records how many were acknowledged at {@code acks=all}
 * @param faults how many struck, in a random run that got to its end
 */
public record Outcome(long seed, List<Violation> violations, long millis, int records, int faults, String hash) {
    public boolean passed() {
        return violations.isEmpty();
    }
}
