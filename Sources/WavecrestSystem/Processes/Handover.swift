import Glibc

/// A queue from one `SystemThread` to another. `put` blocks while it is full, and `take` while it
/// is empty. Nil marks the end.
package final class Handover<Item> {
    private let capacity: Int
    private let lock = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
    private let change = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
    private var items: [Item?] = []

    package init(capacity: Int) {
        self.capacity = capacity
        pthread_mutex_init(lock, nil)
        pthread_cond_init(change, nil)
    }

    deinit {
        lock.deallocate()
        change.deallocate()
    }

    package func put(_ item: Item?) {
        pthread_mutex_lock(lock)
        while items.count >= capacity { pthread_cond_wait(change, lock) }
        items.append(item)
        pthread_mutex_unlock(lock)
        pthread_cond_signal(change)
    }

    package func take() -> Item? {
        pthread_mutex_lock(lock)
        while items.isEmpty { pthread_cond_wait(change, lock) }
        let item = items.removeFirst()
        // The other thread is woken for half a queue's work, and not for each item.
        let hasRoom = items.count == capacity / 2
        pthread_mutex_unlock(lock)
        if hasRoom { pthread_cond_signal(change) }
        return item
    }
}
