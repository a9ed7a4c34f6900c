package dev.logwright.coordination.member;

import dev.logwright.broker.catalog.Node;
import java.util.function.Consumer;

/**
 * This broker, as each of its ZooKeeper sessions finds it: the parts that last as long as the process.
 *
 * @param onContact hears that the broker is registered and knows the controller, which may be nothing new
 * @param onTrouble hears of an obstacle that waiting may not remove. The broker keeps trying all the same
 */
record LocalBroker(
        Node self,
        Joining joining,
        Incarnation incarnation,
        Office office,
        Consumer<Contact> onContact,
        Consumer<String> onTrouble) {}
