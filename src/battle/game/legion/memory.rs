//! Measures the memory that a battle's arrays hold.

/// Returns the bytes that `items` has allocated, including its spare capacity.
pub fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
