package org.heapspy.javaheap.collections;

/** The classes that are used only inside collections. Each is listed after its superclass. */
enum NodeClass {
    HASH_MAP("java.util.HashMap$Node", Holds.ENTRY),
    LINKED_HASH_MAP("java.util.LinkedHashMap$Entry", Holds.ENTRY),
    HASHTABLE("java.util.Hashtable$Entry", Holds.ENTRY),
    TREE_MAP("java.util.TreeMap$Entry", Holds.ENTRY),
    WEAK_HASH_MAP("java.util.WeakHashMap$Entry", Holds.WEAK_ENTRY),
    THREAD_LOCAL("java.lang.ThreadLocal$ThreadLocalMap$Entry", Holds.WEAK_ENTRY),
    THREAD_LOCAL_MAP("java.lang.ThreadLocal$ThreadLocalMap", Holds.NOTHING),
    LINKED_LIST("java.util.LinkedList$Node", Holds.ITEM),
    CONCURRENT_HASH_MAP("java.util.concurrent.ConcurrentHashMap$Node", Holds.ENTRY_UNLESS_NULL),
    TREE_BIN("java.util.concurrent.ConcurrentHashMap$TreeBin", Holds.NOTHING),
    FORWARDING("java.util.concurrent.ConcurrentHashMap$ForwardingNode", Holds.NOTHING),
    RESERVATION("java.util.concurrent.ConcurrentHashMap$ReservationNode", Holds.NOTHING),
    COUNTER_CELL("java.util.concurrent.ConcurrentHashMap$CounterCell", Holds.NOTHING),
    SKIP_LIST("java.util.concurrent.ConcurrentSkipListMap$Node", Holds.ENTRY_UNLESS_NULL),
    SKIP_LIST_INDEX("java.util.concurrent.ConcurrentSkipListMap$Index", Holds.NOTHING),
    CONCURRENT_QUEUE("java.util.concurrent.ConcurrentLinkedQueue$Node", Holds.ITEM_UNLESS_NULL),
    CONCURRENT_DEQUE("java.util.concurrent.ConcurrentLinkedDeque$Node", Holds.ITEM_UNLESS_NULL),
    BLOCKING_QUEUE("java.util.concurrent.LinkedBlockingQueue$Node", Holds.ITEM_UNLESS_NULL),
    BLOCKING_DEQUE("java.util.concurrent.LinkedBlockingDeque$Node", Holds.ITEM_UNLESS_NULL),
    TRANSFER_QUEUE("java.util.concurrent.LinkedTransferQueue$Node", Holds.ITEM_IF_DATA),
    DUAL_TRANSFER_QUEUE("java.util.concurrent.LinkedTransferQueue$DualNode", Holds.ITEM_IF_DATA),
    TRANSFERER("java.util.concurrent.SynchronousQueue$Transferer", Holds.NOTHING),
    SYNCHRONOUS_QUEUE("java.util.concurrent.SynchronousQueue$TransferQueue$QNode", Holds.ITEM_IF_DATA),
    SYNCHRONOUS_STACK("java.util.concurrent.SynchronousQueue$TransferStack$SNode", Holds.ITEM_UNLESS_NULL);

    enum Holds {
        NOTHING,
        ENTRY,
        WEAK_ENTRY,
        /** A node with no key or no value is a header, a marker or a removed entry. */
        ENTRY_UNLESS_NULL,
        ITEM,
        ITEM_UNLESS_NULL,
        /** The other nodes stand for threads that wait to take an item. */
        ITEM_IF_DATA
    }

    final String className;
    final Holds holds;

    NodeClass(String className, Holds holds) {
        this.className = className;
        this.holds = holds;
    }
}
