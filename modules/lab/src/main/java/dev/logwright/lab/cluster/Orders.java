package dev.logwright.lab.cluster;

import dev.logwright.lab.process.Classes;
import java.util.List;

/**
 * Everything about one run of a lab. Only the plan is remembered afterwards: opening the lab to a network, and running
 * a student's classes, are asked for each time.
 *
 * @param rehearsal a main class and arguments that load the ordering command's classes and do nothing, for the
 *     {@link Archiver}. With none, the lab makes no archive
 */
public record Orders(Plan plan, Hosts hosts, Classes classes, List<String> rehearsal) {
    /** For an experiment, which the making of an archive would disturb. */
    public Orders(Plan plan, Hosts hosts, Classes classes) {
        this(plan, hosts, classes, List.of());
    }

    /** An archive is made once, so it waits for a lab in which every kind of process runs the reference. */
    boolean suitsArchive() {
        return !rehearsal.isEmpty() && plan.runsZooKeeper() && classes.first().isEmpty();
    }
}
