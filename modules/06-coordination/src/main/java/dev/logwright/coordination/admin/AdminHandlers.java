package dev.logwright.coordination.admin;

import dev.logwright.broker.catalog.Catalog;
import dev.logwright.broker.network.Handler;
import dev.logwright.broker.partition.Partitions;
import java.nio.file.Path;
import java.util.List;

/** The handlers of this package. */
public final class AdminHandlers {
    private AdminHandlers() {}

    public static List<Handler<?, ?>> all(Catalog catalog, Partitions partitions, Path dataDirectory) {
        return List.of(
                new ElectLeadersHandler(catalog),
                new AlterReassignmentsHandler(catalog),
                new ListReassignmentsHandler(catalog),
                new DescribeLogDirsHandler(partitions, dataDirectory));
    }
}
