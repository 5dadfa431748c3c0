// SPDX-License-Identifier: MIT
// The SD card: the host's file card.img, served one request after another at a class 10 card's
// pace (as reported to ev3dev).

#include <linux/blk-mq.h>
#include <linux/hrtimer.h>
#include <linux/major.h>
#include <linux/module.h>

#include "board.h"

#define SEEK_NANOSECONDS 1400000
// 13.8 and 6.7 MB a second.
#define READ_NANOSECONDS_A_BYTE 72
#define WRITE_NANOSECONDS_A_BYTE 149

static long image;

static enum hrtimer_restart finish(struct hrtimer *timer)
{
	blk_mq_end_request(blk_mq_rq_from_pdu(timer), BLK_STS_OK);
	return HRTIMER_NORESTART;
}

static blk_status_t begin(struct blk_mq_hw_ctx *context, const struct blk_mq_queue_data *queued)
{
	static sector_t next_in_order;
	static ktime_t busy_until;
	struct request *request = queued->rq;
	struct hrtimer *timer = blk_mq_rq_to_pdu(request);
	bool writes = op_is_write(req_op(request));
	struct req_iterator iterator;
	struct bio_vec segment;
	unsigned long flags;

	blk_mq_start_request(request);
	local_irq_save(flags);
	semihost(HOST_SEEK, image, (void *)(long)(blk_rq_pos(request) << SECTOR_SHIFT), 0);
	rq_for_each_segment(segment, request, iterator)
		semihost(writes ? HOST_WRITE : HOST_READ, image, bvec_virt(&segment), segment.bv_len);
	busy_until = max(busy_until, ktime_get());
	busy_until += blk_rq_pos(request) == next_in_order ? 0 : SEEK_NANOSECONDS;
	busy_until += blk_rq_bytes(request) * (writes ? WRITE_NANOSECONDS_A_BYTE : READ_NANOSECONDS_A_BYTE);
	next_in_order = blk_rq_pos(request) + blk_rq_sectors(request);
	hrtimer_init(timer, CLOCK_MONOTONIC, HRTIMER_MODE_ABS);
	timer->function = finish;
	hrtimer_start(timer, busy_until, HRTIMER_MODE_ABS);
	local_irq_restore(flags);
	return BLK_STS_OK;
}

static int __init add_card(void)
{
	static const struct blk_mq_ops queue_operations = { .queue_rq = begin };
	static const struct block_device_operations disk_operations;
	static struct blk_mq_tag_set tags = {
		.ops = &queue_operations, .nr_hw_queues = 1, .queue_depth = 64,
		.cmd_size = sizeof(struct hrtimer), .flags = BLK_MQ_F_SHOULD_MERGE,
	};
	struct gendisk *disk;

	image = host_open("card.img", FOR_BOTH);
	if (image < 0 || blk_mq_alloc_tag_set(&tags) || IS_ERR(disk = blk_mq_alloc_disk(&tags, NULL)))
		panic("cannot make a disk of card.img");
	strscpy(disk->disk_name, "mmcblk0", DISK_NAME_LEN);
	disk->major = MMC_BLOCK_MAJOR;
	disk->minors = 1;
	disk->fops = &disk_operations;
	set_capacity(disk, semihost(HOST_LENGTH, image, NULL, 0) >> SECTOR_SHIFT);
	return add_disk(disk);
}
device_initcall(add_card);
