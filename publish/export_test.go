package publish

import "time"

// SetLockWait shortens the wait for the lock alone. A deadline on the context would also cut the work before it.
func (p *Publisher) SetLockWait(wait time.Duration) { p.lockWait = wait }
