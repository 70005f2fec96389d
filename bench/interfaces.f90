! finterfaces FILE.csr: prints the seconds of the best set-up and solve of a real problem through the
! Fortran module, in double precision with default options.
program interfaces
   use, intrinsic :: iso_fortran_env, only: int64, real64
   use pumice
   implicit none
   integer, parameter :: runs = 3
   integer, allocatable :: row(:), col(:)
   real(real64), allocatable :: val(:), b(:), x(:)
   real(real64) :: best
   integer(int64) :: sizes(3), start, finish, rate
   integer :: file, i, status
   character(4096) :: path
   type(pumice_dsolver) :: solver

   call get_command_argument(1, path)
   open (newunit=file, file=path, access='stream', status='old', action='read')
   read (file) sizes
   if (sizes(3) /= 0) error stop 'the problem is complex'
   allocate (row(sizes(1) + 1), col(sizes(2)), val(sizes(2)), x(sizes(1)))
   read (file) row, col, val
   close (file)
   row = row + 1
   col = col + 1
   b = [(1 + sin(real(i, real64)), i=0, size(x) - 1)]

   call pumice_init(status)
   best = huge(best)
   do i = 1, runs
      call system_clock(start, rate)
      x = 0
      if (status == 0) call pumice_solver_create(solver, row, col, val, status)
      if (status == 0) call pumice_solve(solver, b, x, status)
      if (status /= 0) error stop pumice_last_error()
      call system_clock(finish)
      best = min(best, real(finish - start, real64)/real(rate, real64))
   end do
   print '(es12.6)', best
   call pumice_solver_destroy(solver)
   call pumice_finalize(status)
end program
